from ikkan.document.records.model import Field
from ikkan.learning.structure import Found, Grammar, records


def shape(labels, order, **known):
    values = [Found(Field(label, f"{label}{index}", index, index + 1), index) for index, label in enumerate(labels)]

    def of(record):
        own = "".join(field.label for field in record.fields)
        return f"{own}({' '.join(map(of, record.children))})" if record.children else own

    return " ".join(map(of, records(values, Grammar(order, order, **known))))


def test_department_laboratory_title_and_name_nest_by_their_counts():
    assert shape("dltntntnltntntn", "dltn") == "d(l(tn tn tn) l(tn tn tn))"


def test_equal_counts_make_one_record():
    assert shape("ltnltn", "ltn") == "ltn ltn"


def test_a_field_that_some_records_lack_is_no_level():
    assert shape("tnetntntne", "tne") == "tne tn tn tne"
    assert shape("tntntnntntn", "tn") == "tn tn tn n tn tn"


def test_a_known_heading_stays_above_a_single_record():
    assert shape("ltnl", "ltn", heading=frozenset("l")) == "l(tn)"


def test_a_listed_attribute_may_repeat():
    assert shape("taaata", "ta", repeated=frozenset("a")) == "taaa ta"
