"""The battle screen: live play and replay, over one board of panes."""
