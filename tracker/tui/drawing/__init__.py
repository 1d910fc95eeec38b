"""Plain toned lines on the screen, which every screen is made of."""
