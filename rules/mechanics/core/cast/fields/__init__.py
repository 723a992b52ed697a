"""The one reader of a sheet's fields, for `add`, `set`, `template`, notes and a spreadsheet's cells.

`reader.py` lists the sorts of field. Each sort has a function that looks at the next words and returns a
`Field`, or None.
"""
