"""The campaign screen's panes, one to a file. Each draws a part of the campaign's view."""
