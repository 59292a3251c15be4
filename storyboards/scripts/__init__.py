"""Scripts: the model, Fountain in and out, and readers that turn other formats into Fountain."""
