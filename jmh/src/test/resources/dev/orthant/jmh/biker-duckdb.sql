-- name: revenue
WITH sales AS (
  SELECT 'Category ' || coalesce(ParentProductCategoryID, ProductCategoryID) AS category, Region AS region,
    'Q' || quarter(strptime(OrderDate, '%d.%m.%Y')) AS quarter,
    OrderQty::DOUBLE AS quantity, replace(UnitPrice, ',', '.')::DOUBLE AS price
  FROM read_csv('{folder}/BikerOrderlines.csv', delim = ';', header = true, all_varchar = true) o
    JOIN read_csv('{folder}/BikerProducts.csv', delim = ';', header = true, all_varchar = true) p USING (ProductID)
    JOIN read_csv('{folder}/BikerProductCategories.csv', delim = ';', header = true, all_varchar = true) k USING (ProductCategoryID)
    JOIN read_csv('{folder}/BikerCustomerRegions.csv', delim = ';', header = true, all_varchar = true, encoding = 'latin-1') c USING (CustomerID))
SELECT coalesce(category, 'All Products'), coalesce(region, 'All Customers'), coalesce(quarter, '2012'), sum(quantity), sum(quantity * price)
FROM sales GROUP BY CUBE (category, region, quarter);
