"""The model that finds which mentions of a document stand for one entity."""
