"""The one retriever: words and vectors propose passages, and a reranker reads the best few."""
