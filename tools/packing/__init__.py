"""Turn the wheels and the engine into the bundles that the page downloads."""
