"""For a class: why a guess at the next step is wrong, and whether a student's answer is right."""
