"""A battle or a campaign as one seat has it. Every front end draws what this gives, and knows no rule.

Start at `battle.OpenBattle`. Only `truth` holds the whole battle, and no front end may import that.
"""
