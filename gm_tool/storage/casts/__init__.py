"""Cast lists, as spreadsheets and sign-up tools save them."""
