"""From one tab of a workbook to results for the command line."""
