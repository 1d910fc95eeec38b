"""The force builder. Its blanks come from each rule set's declarations."""
