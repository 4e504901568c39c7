"""Set up, build, serve, check and measure the site."""
