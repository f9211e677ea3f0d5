"""Finding the rules, running them, and filtering and fixing what they report."""
