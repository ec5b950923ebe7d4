"""The dashboard: the only importer of Streamlit and pyvis, apart from `app.py` and `pages/`."""
