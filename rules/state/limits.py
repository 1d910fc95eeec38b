"""The largest inputs that are accepted."""

FORCE_FILE_BYTES = 5 * 1024 * 1024
SIDES = 16
FIGURES = 50_000
FIGURES_IN_UNIT = 1_000
DICE = 10_000
OUTCOMES = 400_000  # of dice that a preview follows, which takes about a second at the most
COMMAND_CHARACTERS = 10_000
NUMBER = 1_000_000_000
TABLE = 1_000
TERRAIN = 200
CORNERS = 100
ROSTER_BYTES = 50 * 1024 * 1024
ROSTER_PARTS = 1_000_000
LIST_LINES = 2_000
LIST_LINE_CHARACTERS = 5_000
WEAPONS = 100  # kinds, in an imported unit
WORKBOOK_CELLS = 2_000_000
OBJECTIVES = 50
ROUNDS = 1_000  # that a scenario may name
SCENARIO_BYTES = 256 * 1024
SCENARIO_LINES = 500
PACK_BYTES = 256 * 1024
PLACES = 200
CHAT_CHARACTERS = 500
UPLOAD_BYTES = 5 * 1024 * 1024
ARMIES = 30  # that a member keeps
CHALLENGES = 5  # that a member has made, and that wait for an answer
OPEN_BATTLES = 20  # past which a member can take up no challenge
CHAT_MESSAGES = 10_000
PAGES = 500  # open at once

SUM_CHARACTERS = 200  # in a game file
SUM_VALUE = 1_000
GAME_BYTES = 100 * 1024
GAME_ENTRIES = 20  # attacks, rolls in one attack, tables or counters
RUNS = 100_000  # in a simulation
