"""What two or more rulesets share. A change in behaviour here is a new revision of each."""
