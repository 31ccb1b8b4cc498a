"""Is a pack fair, and does every card matter?"""
