"""Showing what each side of one constraint selects."""

from dataclasses import replace

from ikkan.constraints.checking import Outcome, check_constraint
from ikkan.errors import IkkanError
from ikkan.project.context import context_for, site_for
from ikkan.project.model import Project
from ikkan.text.nearest import nearest


def explain(project: Project, name: str) -> tuple[Outcome, list[str]]:
    """The outcome, and notices. A constraint that is turned off is explained as a warning."""
    by_name = {constraint.name: constraint for constraint in project.settings.constraints}
    if name not in by_name:
        closest = nearest(name, by_name, 0.5)
        remedy = f"did you mean {closest}?" if closest else f"the constraints are: {', '.join(by_name) or 'none yet'}"
        raise IkkanError(f"no constraint is named {name}", remedy)
    constraint = replace(by_name[name], severity="warning") if by_name[name].severity == "off" else by_name[name]
    project = replace(project, settings=replace(project.settings, constraints=(constraint,)))
    context = context_for(project, site_for(project, [constraint]))
    return check_constraint(constraint, context), context.tokeniser.notices
