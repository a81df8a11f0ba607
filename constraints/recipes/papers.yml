constraints:
  papers-in-lab-list:
    why: The laboratory's list holds every member's papers, in its own citation style.
    every: {page: members/*.md, section: Papers}
    in:    {page: publications.md}
    select: li
    compare: records
