"""Results kept between runs, keyed by all that they depend on."""
