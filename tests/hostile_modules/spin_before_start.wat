;; Ends in: no_move_in_budget
;; The start section runs while the module is instantiated.
(module
  (memory (export "memory") 1)
  (func $spin (loop (br 0)))
  (start $spin)
  (func (export "_start")
    nop))
