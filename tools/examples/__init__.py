"""The examples' first views, worked out when the site is built."""
