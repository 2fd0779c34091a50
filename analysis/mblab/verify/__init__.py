"""An exact checker of transcripts. It shares no code with the engine and needs no library."""
