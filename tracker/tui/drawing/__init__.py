"""Text in tones, and the small pictures that are made of it: badges, gauges and charts."""
