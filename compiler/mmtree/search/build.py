from ..kernel import Position, kernel_for
from ..recipe import Recipe, strategy_named
from ..rules import Rules
from ..tree import Tree


def build(
    rules: Rules, strategy: str = "entropy", *, consistent: bool = False, sample: int | None = None, seed: int = 0
) -> Tree:
    """Compile a strategy into a tree."""
    recipe = Recipe(strategy_named(strategy), None, consistent, sample, seed if sample else None)
    kernel = kernel_for(rules)
    packed = kernel.pack(kernel.grow(Position(kernel.secrets()), recipe))
    return Tree(f"{rules.name}/{recipe.name}", rules, recipe, packed)
