"""The library, the meeting and the dialogs over it."""
