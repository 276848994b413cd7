"""Pictures, reports and files made from the answer on show. Loaded when first used."""
