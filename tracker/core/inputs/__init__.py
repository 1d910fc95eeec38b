"""How a seat acts: its commands, their forms and previews, submitting them, and the computer's turns."""
