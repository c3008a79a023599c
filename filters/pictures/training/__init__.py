"""The recipe of `skin_model.json`: `python -m filters.pictures.training DATA_FOLDER`."""
