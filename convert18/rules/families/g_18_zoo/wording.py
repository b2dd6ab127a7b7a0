"""The uses of powers and tickets, in players' words."""

from convert18.kit import Action, ChooseAbility, Company, State, money

_DEEDS = {
    "days_off": "raise the share price of {corporation_id}",
    "greek": "take another turn",
    "midas": "claim the priority",
    "patch": "put it on train {train_id}",
    "remove_bandage": "take it off",
    "two_barrels": "open a barrel",
    "whatsup": "{corporation_id} buys a {variant} train for {price}",
}


def move_words(game: State, action: Action) -> tuple[str, ...]:
    if not (isinstance(action, ChooseAbility) and isinstance(action.entity, Company)):
        return ()
    company, choice = action.entity, action.choice
    terms = {**choice, "price": money.as_text(game, choice.get("price", game.terms[company].value))}
    if choice["type"] == "sell":
        return (f"sell {company}", f"{terms['price']} to {choice.get('corporation', game.owner[company])}")
    return (f"use {company}", _DEEDS[choice["type"]].format(**terms))
