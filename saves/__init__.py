"""The journal on disk, the timeline over it, and the folders that saves live in."""

# Programs are offered the `warledger` command and the documented file format, so these modules stay free to change.
__all__: list[str] = []
