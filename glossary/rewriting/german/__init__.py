"""German: articles, adjective endings, weak nouns and the genitive."""
