"""Every tuned number of discovery, with what it decides. No constraint's verdict depends on any of them."""

from fractions import Fraction
from typing import Final


class Records:
    """`ikkan duplicates`: which trees of records are copies, and which of their differences are told."""

    COMMONPLACE = 40
    """A name that more trees have is no evidence that two of them are copies."""
    LONG_NAME = 4
    """From this many words on, a name is looked up by its words, so that one of them may differ."""
    TITLE_RATIO = 0.75
    """The share of such a name's words that its copy has."""
    SEVERAL = 3
    """Fewer shared records, or fields of a record, may be chance."""
    LONG_LIST = 8
    """Parallel pages that share this many records are expected to list the same."""
    LEAST_AGREEMENT_OF_LISTS = 0.5
    """The share of their fields in which such lists agree."""
    LIKE_INTRODUCTIONS = 0.3
    """Trees whose introductions overlap so much, and each name their own subject, are parallel."""
    LEAST_AGREEMENT: Final = {"same": 0.3, "unrelated": 0.6}
    """By their pages' subjects, the share of fields in which two trees agree if they describe the same things."""
    LEAST_DESCRIPTION_OVERLAP: Final = {"same": 0.2, "unrelated": 0.5}
    """And how far the two descriptions of one thing overlap."""
    COPIED = 0.75
    """A description that overlaps another so far is a copy, whatever their pages are about."""
    UNKNOWN_OVERLAP = 0.6
    """Stands for the overlap of descriptions that are absent, or in two languages."""
    REWORDED = 0.25
    """Two short sentences in a cell that overlap more are one, reworded."""
    MOST_IN_CONFLICT: Final = {"identified": 0.75, "same": 0.5, "unrelated": 0.25}
    """By how sure the copy is: a column that differs in a larger share of its rows is meant to."""
    COMPLETE = 0.75
    """A copy with less than this share of another's records is a selection from it, and lacks nothing."""
    FULL_LIST = 2
    """A list of papers that is this many times as long as another is the full one."""
    SHARE_IN_FULL_LIST = 0.5
    """The full list is expected to have all of a list of which it has this share."""
    MOST_FULL_LISTS = 4
    """`suggest` tries this many of the longest lists of papers as the full one."""
    RETITLED = 0.7
    """A paper whose title overlaps a spare one's so far may be that paper, and is not said to be missing."""
    MOST_PAPERS_TOLD = 5
    """Lists that differ in the authors, venues or titles of more papers have two sources, and get one finding."""
    MOST_LACKING = 20
    """A copy that lacks more records is another list."""
    LEAST_FOR_TWO = 5
    """The records that a lone pair of copies share before one is said to lack any."""
    RENAMED = 0.6
    """A record whose name or description overlaps a spare one's so far was renamed, and is not missing."""
    SURENESS: Final = {"same": 0.9, "unrelated": 0.7, "phrases": 0.85, "empty": 0.75, "misspelt": 0.7, "retitled": 0.5}
    """Ranks a conflict by its pages' subjects and by what differs. Two numbers of an identified record have 1."""


class Paragraphs:
    """`ikkan duplicates`: which repeated paragraphs have drifted."""

    LEAST_WORDS = 4
    """A shorter block is not read as prose."""
    RATIO = 0.65
    """The share of a paragraph's word pairs that its variant has."""
    MOST_WORDS_APART = 4
    """How far the two may differ in length."""
    SHORT = 60
    """Characters. Shorter sentences that differ only in digits are compared too."""
    LEAST_TO_DIFFER: Final = {"number": 7, "meaning": 8, "word": 10}
    """By what changed, the words that a paragraph needs to be a copy and not a common phrase."""
    LEAST_ON_ONE_SUBJECT: Final = {"number": 5, "meaning": 7, "word": 8}
    """The same, between pages on one subject."""
    MOST_VARIANTS = 8
    """A paragraph with more is a form that each page fills in."""
    MOST_COPIES_WEIGHED = 20
    """Of a paragraph's copies, how many are asked about their subject."""
    SURENESS: Final = {"number": 1.0, "meaning": 0.9, "word": 0.4}
    """Ranks a difference by what changed."""


class Links:
    """`ikkan links`."""

    COMMON_WORD_SHARE = 0.2
    """A word in more of the titles, such as the product's name, says nothing in a label."""
    LEAST_TITLES_WITH_COMMON_WORD = 4
    """On a small site, it takes more titles than this."""
    LIGHTEST_SPECIFIC = 4
    """A Japanese label names one thing if it weighs more than two kanji, or four kana."""
    MOST_TARGETS = 4
    """A label with more, such as "built-in function" in an index, is a category and no name."""
    MOST_NAMESAKES = 3
    """A heading or label that more pages have, such as "Examples", names none of them."""
    LONGEST_HEADING = 120
    """Characters. A longer block of a former version was no heading."""
    MOST_CROSSINGS_TRIED = 200
    """Of a page's doubtful links, how many are tried for swapped targets."""
    MOST_LABELS_COMPARED = 100
    """Of one target's labels, how many are compared for their spelling."""
    SHORTEST_PART = 3
    """Characters. A shorter word is in many compounds by chance."""
    LEAST_SIMILARITY = Fraction(7, 10)
    """Of the labels by which two sites' pages are paired."""


class Diff:
    """`ikkan diff`. A place's score is the sum of its clues."""

    SURE = 4
    """The score from which a place is reported."""
    GUESS = 1
    """The score from which `--all` reports it."""

    CLUES: Final = {
        # Any kind of change
        "certain": 9,  # a link that worked is broken
        "changed_again": 1,  # the edit made the same change elsewhere, so it was meant for all
        "large_edit": -3,
        "adapted_page": -3,  # it was changed in many ways from what other pages say, as a copy is for a new subject
        "changed_together": 1,  # past commits kept the two places in step
        "changed_apart": -1,
        "copied_passage": 1,  # the neighbouring statements are equal too
        "parallel_neighbours": -1,  # they have the same form, with other things filled in
        "names_its_subject": -6,  # the words that came name the edited page, or those that went the other
        "fits_its_section": -2,  # the words that came stood in the edited section already, and only there
        "two_of_a_kind": -2,  # two sections of one page, or two pages of one folder
        "next_entry": -4,  # another row of the same table, or item of the same list
        "past_tense": -3,  # "deprecated", "since 2.1"
        "placeholder": -3,
        "still_written": -3,  # the edit itself writes the old name
        "other_case": -3,  # one format or table may want it and another not
        "kept_as_an_alias": -9,  # and says that it still works
        "translation": 4,  # a value or a line of code, at the same place in a translation
        # Copies
        "copy_of_prose": 1,
        "copy_of_code": 1,
        "copied_example": 2,  # the whole code block is equal
        "front_page": 1,  # one of the two is a README or an index
        "whole_statement": 1,
        "long_copy": 2,
        "short_copy": -1,
        "part_of_a_sentence": -2,
        "many_copies": -2,
        "repeated_on_its_page": -1,
        "respelt": 2,  # a typo is wrong in every copy
        "changes_a_fact": 2,  # a name, a number or a "not"
        "extended": -1,  # one copy may say more
        "heading": -2,
        "other_key": -2,  # the same words, of another option
        "removed_from_a_copy": 1,
        "removed_from_most": 1,
        # Names and addresses
        "replaced_name": 1,
        "address": 1,
        "upgrade": 3,  # the same name with a later version
        "new_to_the_site": 2,  # so it is no correction from one valid name to another
        "alike": 1,
        "unlike": -2,  # of an address
        "refined": -3,  # the old path or address is a part of the new
        "made_local": -5,  # the link now leads to a page of the site, and the old address is still good
        "moved": 2,  # to another host
        "under_a_label": 1,  # a name of several words, after the same label or a house's number
        "same_command": 4,  # prose quotes the example's code
        "versioned": 1,  # one name with a version gave way to another, more than once
        "requalified": -6,  # tls.key became key
        "parameter": -3,  # of one function, and the place is on another page
        "opposite": -3,  # --cache became --no-cache
        "relabelled": -3,  # the link has another label too, so it is another link
        "plain_word": -2,
        "one_example": -2,  # a name within an example's code is often the example's own
        "changed_often": 2,
        "replaced_variously": -1,
        "mostly_remains": -1,
        "widespread": -2,
        "same_words_around": 1,
        "other_address": -2,  # one that only shares the part that changed
        "within_an_address": -3,  # which goes on working when the thing is renamed
        "definition_renamed": 3,  # in the heading, term or row that describes it
        "definition_removed": 3,
        "defined_in_many": -5,  # several other pages each describe it for themselves
        "defined_there_too": -7,  # the edit told two descriptions apart
        "still_defined": -3,
        "still_in_the_code": -2,
        "left_the_code": 5,
        "family_is_described": 4,  # one page describes every other variable with its prefix
        # Values
        "changed_value": 1,
        "telling_value": 1,  # more than a small number or a word
        "rare_value": 2,  # a date, a telephone number or an IP address, in few places
        "precise_value": 1,  # a time, a price or a full version, in few places
        "same_key": 3,
        "word_beside": 2,
        "words_beside": 1,
        "same_sentence": 1,  # one word beside it, and more further off
        "still_in_data": -3,  # another data file has the old value under that key
        "same_topic": 1,  # a word anywhere in both sentences
        "stated_by_data": 1,
        "example_setting": -3,
        "only_a_floor": -3,  # "3.4 or later" stays true
        "one_of_several": -4,  # the entries beside the place have other values of the same thing
        "varies_by_place": -3,  # the same words have a third value elsewhere
        # Links
        "redirected": -7,
        "former_title": 5,
        "still_fits": -2,  # the title only grew
        "lower_case_label": -2,  # words of a sentence
        "retargeted": 1,  # another link to the same place was changed
        "leads_nowhere": 4,
        "same_label": 2,
        # Lists
        "lists_agreed": 3,
        "same_items": 1,
        "long_list": 1,
        "short_list": -1,
        "partial_list": -2,
        "many_lists": -2,
        "contents": 2,  # one list links to the other's headings
        "leads_elsewhere": -4,  # but the new item does not
        "same_targets": 2,
        "lines_of_code": -3,
        "reworked": -2,
        "mentioned_there": -1,
        "index_of_the_folder": 4,
        "left_out_together": -2,  # so many new pages are a kind of their own
        "scattered": -3,  # its links are in no list
        "counted": 2,
        "leads_in": 3,  # the number is in the sentence before the list
        "counts_its_noun": 3,
        "small_count": -2,
        # Tabs
        "other_tab": 2,
        "tabs_agreed": 2,
        "shared_word_went": 2,
        "own_words": -3,  # what went was that tab's alone
        "variants": -3,  # the tabs are in one language
        # translations
        "original_changed": 5,
    }
    SMALL_EDIT, FEW_CAUSES = 5, 3
    """The distinct changes in all pages; and those in one page that lead to other places."""
    HISTORY_SWAYS, MOST_CONSULTED, MOST_COMMITS = 1, 50, 300
    """History is asked where it is this close; of how many places, and how far back."""

    # Lining up two versions
    REWORDED, REWORDED_IN_PLACE, REWORDED_AFAR = 0.5, 0.25, 0.7
    """The words that two statements share, for one to be the other: in one hunk, at one spot, and anywhere."""
    SHORT_STATEMENT = 4
    """In tokens."""
    SHORTEST_MOVED_TEXT = 30
    """In characters. Less may go in one file and come in another by chance."""

    # Copies, names and values
    SHORTEST_COPY, SHORT_COPY, LONG_COPY = 2, 7, 12
    """In words."""
    FEW_COPIES = 4
    MISTYPED, RESPELT, NAMES_ALIKE = 0.85, 0.75, 0.55
    """The share of their letters that two words have in common."""
    MOSTLY_REMAINS, WIDESPREAD = 3, 10
    """How many times more often a name still stands than the edit replaced it."""
    MOVED_ADDRESSES = 3
    """Once so many addresses below one path have moved alike, they all have."""
    NEIGHBOURHOOD, SECTION_REACH, COPIED_NEIGHBOURS = 4, 15, 2
    """In statements."""
    BUILT_ALIKE = 0.3
    """The headings that two pages of a kind have in common."""
    ONE_FRAME = 0.7
    """The words that two sentences share if they differ only in what is filled in."""
    WORDS_BESIDE = 2
    """On each side of a value."""

    # Lists and tabs
    SAME_LIST, MOVED_LIST = 0.3, 0.3
    """The items that a list keeps through an edit; and how many more if its heading is another."""
    FEWEST_ITEMS, LONG_LIST, FEW_LISTS = 3, 7, 2
    LIST_WITHIN, LIST_COVERS, LISTS_AGREE = 0.75, 0.6, 0.7
    """The share of the other list that the edited one had; and the reverse: at least, and for no doubt."""
    FEWEST_PAGES, INDEX_COVERS = 2, 0.8
    """What an index lists of its folder."""
    NAVIGATION_ENTRY = 8
    """The most tokens on a line that lists a page in a data file."""
    TELLING_COUNT = 5
    TABS_SHARE, TABS_AGREE = 0.3, 0.75
    """The words that two tabs have in common: at least, and for no doubt."""


class Suggest:
    """`ikkan suggest`. A score runs from 0 to 1; evidence of `HALF_…` gives half of what its kind is worth."""

    MOST, NEARLY_ALL = 0.7, 0.8
    LEAST_ITEMS = 3
    """Fewer names or values may meet by chance."""
    LONGEST_NAME, LONGEST_VALUE = 30, 40
    """In characters. What is longer is prose."""
    SMALL_SITE = 20
    """Up to this many pages, a bare "version" or "12 checks" has only one thing to be about."""
    READ_WHOLE = 300
    """Up to this many pages, a check can afford to read them all."""
    WORTH: Final = {
        "passage": 0.8, "tabs": 0.9, "index": 0.8, "labels": 0.6, "names": 1,
        "version": 0.7, "minimum": 0.9, "quantity": 0.7, "count": 0.8,
    }  # fmt: skip
    HALF_WORDS, HALF_ITEMS, HALF_VALUES, HALF_PAGES, HALF_USERS = 45, 3, 2, 1.2, 0.3
    ALMOST, PART_THAT_FAILS = 0.85, 0.5
    """What is left of a score where two equal sides differ a little, and where a part isn't wholly in the whole."""

    # Copied text
    SHORTEST_PASSAGE, LEAST_WORDS = 30, 6
    """In letters, and in words."""
    ALIKE = 0.6
    """The share of its runs of three words that a near-copy has."""
    BOILERPLATE = 4
    """Text in more places is not kept in step by anyone."""
    RARE = 0.3
    """The share of its runs of words that a copy has with few other places."""
    CODE_WORD, WITHIN_A_PAGE, OUTSIDE_THE_SITE = 0.8, 0.5, 3
    """What a word counts for: in code; twice on a page; in the README."""
    SLIPPED = 20
    """The most words that a copy counts for if it differs already. It is for `duplicates` to report."""
    SLIP = 3
    """A near-copy in which more words came and went was reworded on purpose."""
    LEAST_INCLUDED = 4
    """A built page of so many passages that stands whole in another is included there."""
    ONLY_DIRECTIVES, LEAST_WRITTEN = 50, 0.35
    """A source of fewer words only brings text in; a block with a smaller share of its words there was brought in."""

    # Lists
    ROLES: Final[dict[str, dict[str, tuple[float, float]]]] = {
        "overview": {"reference": (1, 0.6), "overview": (0.9, 0.3), "file": (1, 0.9), "in passing": (0.8, 0)},
        "reference": {"reference": (0.6, 0.25), "overview": (0.99, 0.5), "file": (1, 0.9), "in passing": (0.79, 0)},
        "file": {"reference": (0.99, 0.6), "overview": (0.99, 0.6)},
        "example": {"reference": (0.7, 0.6), "overview": (0.7, 0.6)},
        "in passing": {"reference": (0.8, 0), "overview": (0.8, 0), "file": (0.8, 0)},
    }
    """By the roles of the shorter list and the longer: their worth if they are equal, and if one is a part."""
    ALIKE_OUTLINES = 0.5
    """Pages that are built alike share their headings, and may part at any time."""
    TWINS = 0.7
    """So may two lists of one form on one page."""
    CONTENTS = 0.25
    """A page's own table of contents is most often a program's work."""
    TELLING: Final = {"number": 0.1, "description": 0.3, "word": 0.6}
    """What an entry counts for, where a name counts 1."""
    TEMPLATE, MOST_LISTS = 12, 60
    """Names on more pages are the site's template. In more lists, their pairs would grow with the square."""
    FORM = 4
    """Labels that so many sections of a page repeat are a form."""
    DISTINCT = 0.6
    """A column with a smaller share of distinct values holds attributes."""
    MARKS = 5
    """A table with no more different values, such as yes, no and partly, is a matrix."""
    UNLISTED, UNLISTED_BY_ITS_INDEX = 0.3, 0.4
    """The share of a folder that a page which lists it may lack; and that the folder's own index may."""
    LOOSE_INDEX = 0.6
    """The worth of an index in running text, or of the top folder."""
    HOMES = 6
    """Of the pages that define names of one family, those with most are tried."""
    LEAST_IN_FAMILY: Final = {":": (2, 2), ".": (3, 2), "_": (8, 4)}
    """Names with a prefix, defined and used. `server.pid` may be a file, and the `skip_` of `skip_tasks` is a word."""

    # Values
    KEYED_RATIO = 0.4
    """The share of one place's keys and values that the other has."""
    OTHER_ATTRIBUTE = 0.8
    """What a value counts for, where a default counts 1."""
    MOST_EXCEPTIONS = 6
    MANIFEST = 2
    """A manifest that declares a version counts as so many pages."""
    INTRODUCTION = 400
    """On its own page, a count stands at most so many characters before its list."""
    DATA_BYTES, DEEPEST_DATA = 600_000, 3
    """How much of the project's data files is read, and how deep a mapping may lie."""

    # Ranking
    LEAST_SCORE = 0.15
    TOGETHER, APART = 0.5, 2
    """What an edit at once in both places, and one never followed, count for. One that was followed late counts 1."""
    PARALLEL, SAME_OUTLINE = 0.45, 0.4
    """The odds of pages built alike for two subjects, squared if they differ already; the share of headings alike."""
    MOST_EVIDENCE = 4
    """The history multiplies the odds by at most this."""
    PAIRS_ASKED, SWEEP = 3, 10
    """Of how many pairs of pages it is asked; and above how many files a commit is a sweep."""
    SAME_KIND, SAME_PAGES, MOST_FADED = 0.96, 0.75, 0.2
    """What is left of a score for each suggestion above it of its kind or on one of its pages; on both; at least."""
    FADED_OUT = 0.7
    """The share of the least score below which one that has faded so is not shown."""
    REDUNDANT = 0.6
    """A suggestion of whose ties this share is made already adds nothing."""

    @staticmethod
    def is_near(agreeing: int, differing: int) -> bool:
        """Whether two places that differ so much have slipped, and are not just different."""
        return differing <= max(1, min(agreeing // 4, 3), agreeing // 8)

    @classmethod
    def least_score(cls, passages: int) -> float:
        """The more a site says, the more of it meets by chance."""
        return min(0.55, cls.LEAST_SCORE + passages / 2000)


class Translations:
    """`ikkan translations`. Sizes are in Latin letters. Those of the alignment are in pairing/translation/."""

    LONG_WORD = 6
    """From this length, a word may have two wrong letters and still be a typo."""
    ENDING = 3
    """So many hiragana are a particle or an ending."""
    WORKED_ON = 20
    """How much of the translator's own words a commit must change, to count as bringing a section up to date."""
    ANSWERS = 0.2
    """A smaller change answers one in the same block of the original, if it has this share of its size."""
    RETITLED = 75
    """How alike two lines must be, of 100, to be one line reworded."""

    # `suggest`
    WORTH: Final = {"pages": 0.98, "heading ids": 0.95}
    NEXT_LANGUAGE = 0.8
    """Each smaller language ranks lower, so that a site with many has other suggestions too."""
    KEPT_IDS = 0.75
    """The share of the headings' ids that a translation keeps, where it is meant to keep them all."""


class Repair:
    RENAMED = 0.6
    """How alike what a new heading, tab, column or label selects must be to what the one that is gone did."""
    IN_ITS_PLACE = 0.4
    """What it adds to that likeness to stand between the same neighbours."""
    ALIKE_NAME = 0.25
    """And to be spelt much like the old name."""
    MOVED_TEXT = 0.6
    """As `RENAMED`, for what another page selects, by the commit that took it away here."""
    CLEAR_LEAD = 0.05
    """By how much the likest must beat the next."""
