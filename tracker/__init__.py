"""The program: its command line and its Textual app."""

# Programs are offered the `warledger` command and its JSON, so these modules stay free to change.
__all__: list[str] = []
