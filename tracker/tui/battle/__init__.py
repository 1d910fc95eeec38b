"""A battle's two screens, live play and replay, and their panes."""
