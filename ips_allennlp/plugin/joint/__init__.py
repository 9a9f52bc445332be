"""The joint stack-LSTM parser (Swayamdipta et al. 2016)."""
