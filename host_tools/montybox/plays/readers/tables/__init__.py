"""Other people's tables of plays. docs/tables.md says what is recognised."""
