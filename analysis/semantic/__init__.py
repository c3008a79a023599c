"""What a text is about: its keywords, its topics and its place in a latent space."""
