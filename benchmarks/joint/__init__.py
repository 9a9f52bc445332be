"""The joint parser's figures. Those that train work in the folder of `recipes.joint`."""
