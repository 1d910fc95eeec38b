"""Plain toned lines on the screen, which the battle screen and the builder are made of."""
