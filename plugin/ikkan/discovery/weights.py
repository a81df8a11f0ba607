"""Every tuned number of discovery, with what it decides. No constraint's verdict depends on any of them."""

from typing import Final


class Duplicates:
    """`ikkan duplicates`, on records."""

    LONG_LIST = 8
    """Parallel pages that share this many records are expected to list the same."""


class Diff:
    """`ikkan diff`. A place's score is the sum of its clues."""

    SURE = 4
    """The score from which a place is reported."""
    GUESS = 1
    """The score from which `--all` reports it."""

    CLUES: Final = {
        "certain": 9,
        "redirected": -7,
        "copy_of_prose": 3,
        "copy_of_code": 1,
        "removed_from_a_copy": 1,
        "whole_statement": 1,
        "long_copy": 1,
        "short_copy": -1,
        "part_of_a_sentence": -1,
        "many_copies": -2,
        "respelt": 2,
        "changes_a_value": 0,
        "extended": -1,
        "heading": -2,
        "copied_passage": 1,
        "parallel_neighbours": -1,
        "names_its_subject": -3,
        "fits_its_section": -2,
        "same_page": 0,
        "other_key": -2,
        "placeholder": -3,
        "past_tense": -3,
        "replaced_name": 1,
        "address": 2,
        "relabelled": -3,
        "upgrade": 3,
        "plain_word": -2,
        "new_to_the_site": 2,
        "alike": 1,
        "replaced_again": 1,
        "replaced_variously": -1,
        "still_written": -3,
        "left_on_its_page": 0,
        "mostly_remains": -1,
        "definition_renamed": 3,
        "still_defined": -3,
        "example_value": -1,
        "same_words_around": 1,
        "under_a_prefix": -2,
        "changed_value": 1,
        "same_key": 3,
        "word_beside": 2,
        "words_beside": 1,
        "rare_value": 2,
        "telling_value": 1,
        "example_setting": -3,
        "stated_by_data": 1,
        "next_entry": -4,
        "former_title": 5,
        "still_fits": -2,
        "lower_case_label": -2,
        "retargeted": 1,
        "leads_nowhere": 4,
        "same_label": 3,
        "lists_agreed": 3,
        "same_items": 1,
        "long_list": 1,
        "short_list": -1,
        "many_lists": -2,
        "list_of_links": 2,
        "lines_of_code": -3,
        "two_of_a_kind": -2,
        "reworked": -2,
        "mentioned_there": -1,
        "index_of_the_folder": 4,
        "scattered": -3,
        "counted": 2,
        "leads_in": 3,
        "counts_its_noun": 3,
        "small_count": -2,
        "other_tab": 2,
        "tabs_agreed": 2,
        "shared_word_went": 2,
        "own_words": -2,
        "left_the_code": 5,
        "changed_together": 1,
        "changed_apart": -1,
    }
    HISTORY_SWAYS = 1
    MOST_CONSULTED = 50
    MOST_COMMITS = 300
    SHORTEST_MOVED_TEXT = 30
    REWORDED = 0.5
    REWORDED_IN_PLACE = 0.25
    REWORDED_AFAR = 0.7
    SHORT_STATEMENT = 4
    SHORTEST_COPY = 2
    SHORT_COPY = 7
    LONG_COPY = 12
    FEW_COPIES = 4
    RESPELT = 0.75
    NAMES_ALIKE = 0.55
    MOSTLY_REMAINS = 3
    NEIGHBOURHOOD = 4
    SECTION_REACH = 15
    COPIED_NEIGHBOURS = 2
    ONE_FRAME = 0.7
    WORDS_BESIDE_A_VALUE = 2
    SAME_LIST = 0.3
    MOVED_LIST = 0.3
    FEWEST_ITEMS = 3
    LIST_WITHIN = 0.75
    LIST_COVERS = 0.6
    LONG_LIST = 7
    FEW_LISTS = 2
    FEWEST_PAGES = 2
    INDEX_COVERS = 0.8
    NAVIGATION_ENTRY = 8
    TELLING_COUNT = 5
    TABS_SHARE = 0.3
    TABS_AGREE = 0.75
