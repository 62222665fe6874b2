"""The whole class at once: a virtual box for each pupil, and the projector's page that pools them."""
