;; Ends in: bad_module
;; Each would be within the limit.
(module
  (memory (export "memory") 1)
  (table 100000 funcref)
  (table 100000 funcref)
  (table 100000 funcref)
  (table 100000 funcref)
  (table 100000 funcref)
  (func (export "_start")
    nop))
