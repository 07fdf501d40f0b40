"""How strong, how quick and how useful the expert is."""
