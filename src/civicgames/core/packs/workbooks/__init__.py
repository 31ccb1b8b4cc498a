"""A pack as an Excel workbook. Only `opening` and `writing` need openpyxl."""
