"""The steps that carry out the effects named in the sheets, with one module for each family."""
