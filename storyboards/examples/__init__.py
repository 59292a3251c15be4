"""The example plays. Each is a module with an `EXAMPLE`, and a Fountain script of the same name."""

ABOUT = {
    "interview": ("The Interview", "An interviewer unnerves an applicant, and three evaluators hold up their scores"),
    "restaurant": ("The Restaurant", "A couple, a proposal, and a disastrously attentive manager"),
    "pub": ("The Pub", "A barman and four customers who act by themselves, by the rules of three props"),
}
NAMES = tuple(ABOUT)
