"""What the code beside the specs says of them: the ids that it cites, and the reports of its tests."""
