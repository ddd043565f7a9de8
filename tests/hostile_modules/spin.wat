;; Ends in: no_move_in_budget
;; A loop with nothing in it must still burn fuel.
(module
  (memory (export "memory") 1)
  (func (export "_start")
    (loop (br 0))))
