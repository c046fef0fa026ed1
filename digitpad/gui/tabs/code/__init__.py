"""The tab in which a student writes softmax regression. Only a lesson shows it."""
