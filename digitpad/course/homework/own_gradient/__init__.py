"""`check_gradient`, for a loss and gradient in one function, in any of the usual forms."""
