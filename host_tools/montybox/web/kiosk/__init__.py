"""The public screen of `watch --kiosk`, which has a server of its own."""
