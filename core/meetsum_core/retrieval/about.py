from meetsum_core.retrieval.asking import rank_about

__all__ = ["rank_about"]
