"""INV: a Citadel task is ready to be started, by the INVEST rubric."""
