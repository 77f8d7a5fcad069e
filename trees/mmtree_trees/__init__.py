"""The prebuilt trees, as GAME/STRATEGY.msgpack."""
