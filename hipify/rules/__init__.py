"""The rules, in folders by topic that the corpus mirrors. `hipify.registry` finds them."""
